"""What people decide: assignment, scores, ranking, publishing, appeals and integrity."""
