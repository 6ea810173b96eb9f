"""How a contest's reviews stand: figures, failures, and what they suggest about its Standards."""
