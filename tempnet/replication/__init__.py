"""The papers' experiments and claims. The chapters and `tempnet replicate` share this code."""

from tempnet.replication import evidence, oesmnie, oesmnie_toy, osam
from tempnet.replication.card import MISSING_DATA, claims_of, scorecard
from tempnet.replication.checking import CHECKING
from tempnet.replication.claims import Claim, Erratum, Kind
from tempnet.replication.measured import Measured, best_rival, lead
from tempnet.replication.verdicts import Verdict, judge
