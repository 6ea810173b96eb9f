"""What comes of judging: statistics, publishing, appeals, exports and the audit log."""
