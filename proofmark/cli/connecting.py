"""The model as the command line uses it: cached in a folder, so that an unchanged review is free."""

from proofmark.environment import home_folder
from reviews.model.asking import AskModel
from reviews.model.cache import FolderStore, cached
from reviews.model.endpoint import Endpoint


def connect_from_environment() -> AskModel | None:
    endpoint = Endpoint()
    if not endpoint.configured:
        return None
    from reviews.model.client import connect

    return cached(connect(endpoint), endpoint, FolderStore(home_folder() / "replies"))
