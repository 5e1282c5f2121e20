"""The plain rules by name, with their traits: apart, so that the report needs no scikit-learn."""

SEQUENCE_RULES = {"length_only": "length", "first_u_only": "first_u"}
PLAIN_RULES = SEQUENCE_RULES | {"in_repeat_only": "in_repeat", "in_cluster_only": "in_cluster"}
