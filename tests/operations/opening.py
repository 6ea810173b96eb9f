"""Prints all that an installation shows of its reviews: `python -m tests.operations.opening`."""

import json

from proofmark.environment import start_django


def everything_shown():
    from django.apps import apps
    from django.test import Client
    from django.urls import reverse

    from accounts.models import User
    from accounts.sealing import unseal
    from contests.models import GitCredential
    from results.models import Result
    from reviews.models import Review

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username="organiser"))

    def get(route, pk, **query):
        response = client.get(reverse(route, args=[pk]), query)
        assert response.status_code == 200, (route, response.status_code)
        return response

    reviews = []
    for review in Review.objects.all():
        get("report", review.pk)
        reviews.append(
            {
                "review": get("api-review-detail", review.pk).json(),
                "report": get("api-review-report", review.pk).json(),
                "transcripts": get("api-review-transcripts", review.pk).json(),
                "source": get("api-review-source", review.pk, path="greeter.py").json()["text"],
            }
        )
    for result in Result.objects.all():
        get("result", result.pk)
    for model in apps.get_models():
        list(model._base_manager.all())  # parses every stored value
    return {
        "reviews": reviews,
        "ranks": [[result.team_name, result.rank, int(result.total.low)] for result in Result.objects.all()],
        "tokens": [unseal(row.sealed_token) for row in GitCredential.objects.all()],
    }


if __name__ == "__main__":
    start_django()
    from accounts.models import User

    User.objects.create(username="newcomer")  # new rows must not meet the ids of restored ones
    print(json.dumps(everything_shown()))
