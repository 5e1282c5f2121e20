# The tables and figures that the report shows, in order.
samples_summary: Each library. The estimates correct the calls for the model's held-out error rates; 1U and 10A are of the calls.
samples_lengths: Lengths by class.
samples_ping_pong: The ping-pong signature, which peaks at 10 nt.
samples_phasing: The phasing signature, which peaks at 0.
samples_families: piRNA reads by transposon family, weighted over their loci.
