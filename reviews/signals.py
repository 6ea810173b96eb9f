from django.dispatch import Signal

# Sent with `review_id`, inside the transaction that stores the report.
review_finished = Signal()

# Sent with `review`, inside the transaction that makes it the one that counts for its entry.
standing_changed = Signal()
