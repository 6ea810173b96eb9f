"""What a browser sees of a running entry: measurements, probes and journeys."""
