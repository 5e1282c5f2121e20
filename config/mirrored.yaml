# Every study that the mirror has the data for, without a request. Needs a mirror.
species: [human, mouse, fly, fly_arms, fly_arms_ovary, mouse_chr17, human_parts, worm]
offline: true
catalog: # the mirror has parts of these genomes, but not the whole
  human: { genome: null }
  mouse: { genome: null }
  fly: { genome: null }
  fly_arms: { ncrnas: null } # Luo's study stays on the authors' sets, whose piRNAs this shares
