"""The pages of integrity."""
