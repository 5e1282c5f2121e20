"""Which files each sample of the sheet needs, and where the steps of a study keep theirs."""

import os
import re
from dataclasses import asdict
from typing import Any

from pirnascope.errors import InputError
from pirnascope.read_model.shipped import SHIPPED_MODELS
from pirnascope.study.design import check_design, samples_of
from pirnascope.study.sample_sheet import Lane
from pirnascope.workflow.configuration import refuse
from pirnascope.workflow.jobs import stamps_of
from pirnascope.workflow.plan import Plan
from pirnascope.workflow.targets import REFERENCE

# The user's files of a sample. Which of these there are depends on what its reads came with.
BAM = "results/samples/{sample}/alignments.bam"
CALLS = "results/samples/{sample}/calls.tsv"
BED = "results/samples/{sample}/clusters.bed"
TRACKS = "results/samples/{sample}/tracks"
SAVED = "results/study/samples/{sample}"
PROFILE = "results/samples/{sample}/profile.json"
MEASURES = "results/study/measures/{sample}.npz"
CONSENSUS = "results/study/consensus/{species}"
# Samples run side by side, so each needs threads of its own only when there are few.
THREADS_FOR_ALL = 8
# These pack many records into each MB, and are held whole. A FASTQ is collapsed as it is read.
PACKED_RECORDS = re.compile(r"\.(bam|cram|(sam|fa|fasta|fna)\.(gz|bz2|xz|zst))$", re.IGNORECASE)


class SamplePlan:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.catalog, self.species = plan, plan.catalog, plan.samples
        self.threads = max(1, THREADS_FOR_ALL // max(len(self.species), 1))
        try:
            self.samples = samples_of(plan.config["lanes"])
            check_design(self.samples)
        except InputError as error:
            refuse(f"{plan.config['samples']}: {error}")

    def files(self, pattern: str) -> dict[str, str]:
        return {sample: pattern.format(sample=sample) for sample in self.species}

    def lanes(self, sample: str) -> list[Lane]:
        return [lane for lane in self.plan.config["lanes"] if lane.sample == sample and lane.reads]

    def reading_options(self, sample: str) -> list[dict[str, Any]]:
        return [asdict(lane.options) for lane in self.lanes(sample)]

    def memory_per_mb(self, sample: str) -> int:
        return 25 if any(PACKED_RECORDS.search(lane.reads) for lane in self.lanes(sample)) else 6

    def inputs(self, sample: str) -> dict[str, Any]:
        species = self.species[sample]
        files: dict[str, Any] = {
            "lanes": [lane.reads for lane in self.lanes(sample)],
            "known": list(self.plan.known_rnas(species).values()),
        }
        model = self.catalog.setting(species, "model")
        if model or self.plan.pirna_sources(species):
            name = model or f"results/models/{species}/reads.model"
            files["model"] = str(SHIPPED_MODELS.get(name, name))
        if self.catalog.has(species, "genome"):
            files["bowtie"] = REFERENCE.format(species=species) + "/bowtie"
        if self.catalog.has(species, "repeat_library"):
            files["consensus"] = CONSENSUS.format(species=species)
        return files

    def stamps(self, sample: str) -> dict[str, str]:
        """A file that could not be read is tried again once it can be."""
        inputs = self.inputs(sample)
        stamps = stamps_of([*inputs["lanes"], inputs.get("model", "")])
        return {file: f"{stamp} {os.access(file, os.R_OK)}" for file, stamp in stamps.items()}

    def annotations(self) -> dict[str, dict[str, Any]]:
        """By species and role, the parts of a source. On a genome, repeats are already a track."""
        found: dict[str, dict[str, Any]] = {}
        for species in dict.fromkeys(self.species.values()):
            roles = self.catalog.among(species, "repeats", "cluster_regions")
            found[species] = {role: self.catalog.parts(species, role) for role in roles}
            for part in found[species].get("cluster_regions", []):
                # A spliced precursor is one cluster, and not one for each exon.
                part["format"] = part["format"] or "bed_spans"
            if self.catalog.has(species, "genome", "repeats"):
                found[species]["repeats"] = self.plan.repeat_track(species)["repeats"]
        return found

    def annotation_files(self) -> list[str]:
        files = []
        for species, sources in self.annotations().items():
            for role, source in sources.items():
                files += [source] if isinstance(source, str) else self.catalog.files(species, role)
        return files
