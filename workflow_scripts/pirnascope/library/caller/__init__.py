"""Telling piRNAs from other reads by the evidence of their own library."""
