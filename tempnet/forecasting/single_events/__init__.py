"""The parts of the event model. `tempnet.forecasting.event_model` puts them together."""
