"""Running the service: its parts, and the supervisor that keeps them up."""
