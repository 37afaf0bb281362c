"""Which chapter derives each name on the API page."""

#: For each chapter's label, how its names begin after "tempnet.". The longest match wins.
DERIVED_IN = {
    "ch-own-data": ["read_"],
    "ch-events": ["Events", "Snapshots", "journeys"],
    "ch-datasets": ["datasets"],
    "ch-order": ["journeys.temporal_closeness", "shuffles"],
    "ch-smoothing": ["predict", "forecasting"],
    "ch-indices": ["similarity", "indices"],
    "ch-future": ["indices.weighted", "evidence"],
    "ch-gravity": ["eigenvector", "forecasting.gravity"],
    "ch-entropy": ["forecasting.entropy"],
    "ch-forecast": ["forecasting.baselines", "forecasting.learned"],
    "ch-neural": [
        "event_model",
        "evaluate_events",
        "forecasting.event_model",
        "forecasting.event_methods",
        "evaluation.EventSplit",
        "evaluation.split_events",
    ],
    "ch-dempster": [
        "evidence.MassFunction",
        "evidence.combine",
        "evidence.conflict",
        "evidence.ccni_fcni_ds",
        "evidence.fused_belief",
        "evidence.link_masses",
    ],
    "ch-supra": ["centrality"],
    "ch-ranking": [
        "evaluate_rankings",
        "centrality.expected_reach",
        "centrality.reach_bound",
        "centrality.rank",
        "centrality.discounted_degree",
        "centrality.dynamic_communicability",
    ],
    "ch-spreading": ["spreading", "evaluation.rankings", "centrality.summed_degree"],
    "ch-judging": [
        "evaluate",
        "cross_validate",
        "auc",
        "average_precision",
        "precision_at",
        "sampled_auc",
        "evaluation",
        "forecasting.rolling",
    ],
    "scorecard": ["replication"],
}


def chapter_of(name: str) -> str | None:
    """The label of the chapter that derives a documented name, if one does."""
    matches = {}
    for chapter, beginnings in DERIVED_IN.items():
        for beginning in beginnings:
            if name.startswith(f"tempnet.{beginning}"):
                matches[len(beginning)] = chapter
    return matches[max(matches)] if matches else None
