"""The bounded sub-agent that judges one dimension, and the checks on what it says."""
