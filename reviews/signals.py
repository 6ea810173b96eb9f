from django.dispatch import Signal

# Sent with `review_id`, inside the transaction that stores the report.
review_finished = Signal()
