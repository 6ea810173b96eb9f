from django.dispatch import Signal

# Sent with `submission`, inside the transaction that stores its snapshot.
snapshot_stored = Signal()
