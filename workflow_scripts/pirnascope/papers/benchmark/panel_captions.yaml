panel_calls: Real libraries, called without a model, and mixtures of them.
panel_libraries: >-
  The share called: of the piRNAs where the truth is piRNA, and otherwise of all reads. The length
  rule calls every 24-32 nt read that is no known RNA. Backwards is the negative control, with each
  read reversed. The caller was developed on the tune libraries.
panel_summary: Mean F1 by reads, and the largest errors of the stated share (as a part of the true one) and false-discovery rate.
panel_mixtures: Each mixture.
