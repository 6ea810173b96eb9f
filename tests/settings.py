from proofmark.settings import *  # noqa: F403
