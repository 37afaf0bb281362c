"""The steps of the learned forecast. `tempnet.forecasting.learned` puts them together."""
