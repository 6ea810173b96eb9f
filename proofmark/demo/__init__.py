"""The sample contest of `proofmark demo`."""
