"""The instructor's tools: release the assignments, and grade what comes back."""
