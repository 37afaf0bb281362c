"""Simulated SI and SIR outbreaks on snapshots or events: the ground truth for rankings of nodes."""

from tempnet.spreading.course import outbreak_curve, outbreak_states
from tempnet.spreading.removal import removal_runs
from tempnet.spreading.sizes import outbreak_runs, outbreak_sizes
