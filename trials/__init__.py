"""Learning how a Standard works in practice: a trial of a draft, and what finished reviews suggest."""
