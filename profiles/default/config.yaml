# Snakemake loads this unasked, also beside a cluster's profile.
keep-going: true # a dead source stops only what needs it
rerun-incomplete: true # a killed run resumes
