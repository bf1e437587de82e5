package governance_test

import data.governance

params := {"builderEfforts": ["low"], "observerEfforts": []}

test_builder_is_bounded if {
	governance.effort_beyond_role with input as {"params": params, "runtime": {"role": "builder"}, "route": {"effort": "high"}}
}

test_owner_is_not if {
	not governance.effort_beyond_role with input as {"params": params, "runtime": {"role": "owner"}, "route": {"effort": "high"}}
}
