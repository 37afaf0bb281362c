"""The parts of the protocol for single events. `tempnet.evaluation.events` puts them together."""
