"""What judges decide: assignment, scores, ranking, and staged re-reviews."""
