"""Where the insert lies in a read: the known kits, what users state, and what the reads show."""
