"""The book's figures. Each function draws a result on an `ax`, or on a new figure."""

from tempnet.plots.activity_chart import activity
from tempnet.plots.centrality_chart import centrality_over_time
from tempnet.plots.comparison_chart import comparison
from tempnet.plots.layouts import layout
from tempnet.plots.networks import network, snapshots
from tempnet.plots.outbreak_chart import outbreak_curves
from tempnet.plots.sliders import slider
from tempnet.plots.style import colour, label, use_style
from tempnet.plots.supra_chart import supra_matrix
from tempnet.plots.tables import Table, table
