"""Signs that an entry may not be the team's own new work, for a person to weigh."""
