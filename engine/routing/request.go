// Package routing is the inference-routing contract: the typed request, its
// validation, and the result. What escalates and what holds is not here: those
// are rules in a pack.
package routing

// Classes are the task classes, each of which names a route.
var Classes = []string{"support", "workhorse", "diagnosis", "deepRefactor"}

// Facts is what the rules of the routing points read. A request fills Policy,
// Task and Snapshot; the caller sets Now; the engine works out the rest.
type Facts struct {
	Policy   Policy   `json:"policy" doc:"The policy, from the request or from the pack."`
	Task     Task     `json:"task" doc:"The work to be dispatched."`
	Snapshot Snapshot `json:"snapshot" doc:"What the caller reports of the runtime."`
	Now      int64    `json:"now" range:"0 1e12" doc:"The time of the decision, in Unix seconds."`
	Reviewed bool     `json:"reviewed" doc:"The policy is one of the pack's, by name or by equal content."`
	Class    string   `json:"class" oneof:"support workhorse diagnosis deepRefactor" doc:"The task's class after escalation."`
	Route    Route    `json:"route" doc:"The policy's route for that class."`
	Runtime  Runtime  `json:"runtime" doc:"The runtime of that route."`
}

// A Policy maps the task classes to models.
type Policy struct {
	Version          int64              `json:"version" range:"1 1" doc:"The version of the contract."`
	Revision         string             `json:"revision" is:"id" doc:"The policy's revision."`
	Name             *string            `json:"name" is:"derived public" among:"policies" doc:"Its name in the pack, or null if it is not reviewed."`
	Enabled          bool               `json:"enabled" doc:"The policy is in force."`
	BillingMode      string             `json:"billingMode" oneof:"subscription-only" doc:"How inference is paid for."`
	PaidFallback     bool               `json:"paidFallback" oneof:"false" doc:"Whether paid inference may stand in."`
	DeniedModelTerms []string           `json:"deniedModelTerms" is:"id" doc:"Terms that no route's model contains."`
	Routes           Routes             `json:"routes" doc:"The route of each class."`
	Runtimes         map[string]Runtime `json:"runtimes" doc:"The registered runtimes, by id."`
	Limits           Limits             `json:"limits" doc:"The policy's thresholds."`
}

// Routes holds the route of each class.
type Routes struct {
	Support      Route `json:"support" doc:"The route for support tasks."`
	Workhorse    Route `json:"workhorse" doc:"The route for everyday tasks."`
	Diagnosis    Route `json:"diagnosis" doc:"The route for diagnosis."`
	DeepRefactor Route `json:"deepRefactor" doc:"The route for deep refactoring."`
}

// of returns the route of a class.
func (r *Routes) of(class string) *Route {
	switch class {
	case "support":
		return &r.Support
	case "workhorse":
		return &r.Workhorse
	case "diagnosis":
		return &r.Diagnosis
	default:
		return &r.DeepRefactor
	}
}

// A Route is a model, where it runs, and how hard it thinks.
type Route struct {
	Model   string `json:"model" is:"id" doc:"The exact model id."`
	Runtime string `json:"runtime" is:"id" doc:"The id of a registered runtime."`
	Effort  string `json:"effort" oneof:"low medium high xhigh" doc:"The reasoning effort."`
}

// A Runtime is a place where a model may run.
type Runtime struct {
	Enabled   bool   `json:"enabled" doc:"The runtime is in use."`
	Role      string `json:"role" oneof:"owner builder observer" doc:"What the runtime may do."`
	ExpiresAt int64  `json:"expiresAt" range:"0 1e12" doc:"When its registration ends, in Unix seconds."`
}

// Limits are a policy's thresholds.
type Limits struct {
	MaxDepth              int64   `json:"maxDepth" range:"0 1" doc:"The deepest delegation allowed."`
	MaxChildren           int64   `json:"maxChildren" range:"0 1" doc:"The most children allowed."`
	RepairHypotheses      int64   `json:"repairHypotheses" range:"1 1e12" doc:"Failed hypotheses at which a task escalates."`
	ActiveMinutes         int64   `json:"activeMinutes" range:"1 1e12" doc:"Active minutes at which a task escalates."`
	SnapshotMaxAgeSeconds int64   `json:"snapshotMaxAgeSeconds" range:"1 300" doc:"The oldest snapshot that is fresh."`
	ReservePercent        Reserve `json:"reservePercent" doc:"The quota to keep in each bucket."`
}

// Reserve is the quota to keep in each bucket.
type Reserve struct {
	Short  float64 `json:"short" range:"(0 100" doc:"The percent to keep in the short bucket."`
	Weekly float64 `json:"weekly" range:"(0 100" doc:"The percent to keep in the weekly bucket."`
}

// A Task is the work to be dispatched.
type Task struct {
	Class                    string `json:"class" oneof:"support workhorse diagnosis deepRefactor" doc:"The class that the caller states."`
	Depth                    int64  `json:"depth" range:"0 1e12" doc:"The depth after the dispatch; the owner is at 0."`
	Children                 int64  `json:"children" range:"0 1e12" doc:"The children after the dispatch."`
	DistinctFailedHypotheses int64  `json:"distinctFailedHypotheses" range:"0 1e12" doc:"Hypotheses tested in vain, not commands repeated."`
	ActiveMinutes            int64  `json:"activeMinutes" range:"0 1e12" doc:"Time spent so far, without waits."`
	FailureKind              string `json:"failureKind" oneof:"none reasoning environment quota authority" doc:"Why the last attempt failed."`
	ContractClear            bool   `json:"contractClear" doc:"What is wanted is clear."`
	ChecksDefined            bool   `json:"checksDefined" doc:"Checks exist that tell success from failure."`
	Reversible               bool   `json:"reversible" doc:"The work can be undone."`
	SensitiveInvariants      bool   `json:"sensitiveInvariants" doc:"The work touches sensitive invariants."`
	WriteRequired            bool   `json:"writeRequired" doc:"The work changes something."`
}

// A Snapshot is what the caller reports of the runtime. Nothing in it is authenticated.
type Snapshot struct {
	ObservedAt      int64   `json:"observedAt" range:"0 1e12" doc:"When it was taken, in Unix seconds."`
	Runtime         string  `json:"runtime" is:"id" doc:"The runtime that was observed."`
	RuntimeVersion  string  `json:"runtimeVersion" is:"text public" doc:"Its version."`
	Model           *string `json:"model" is:"id" doc:"The exact model that it reported."`
	Billing         string  `json:"billing" oneof:"included unknown paygo" doc:"How it bills."`
	Controls        string  `json:"controls" oneof:"verified unverified" doc:"Whether its controls were verified."`
	EvidenceRef     *string `json:"evidenceRef" is:"text" doc:"Where the verification is recorded."`
	EvidenceVisible bool    `json:"evidenceVisible" is:"derived" doc:"The evidence reference has a visible character."`
	Buckets         Buckets `json:"buckets" doc:"The quota."`
}

// Buckets is the quota of an account.
type Buckets struct {
	Short  Bucket `json:"short" is:"nullable" doc:"The short window. A null bucket is a bucket of nulls."`
	Weekly Bucket `json:"weekly" is:"nullable" doc:"The weekly window."`
}

// A Bucket is one quota window. A nil value is unknown.
type Bucket struct {
	RemainingPercent      *float64 `json:"remainingPercent" range:"0 100" doc:"What is left."`
	EstimatedChainPercent *float64 `json:"estimatedChainPercent" range:"0 100" doc:"What this task and its children should use."`
	ReservedPercent       *float64 `json:"reservedPercent" range:"0 100" doc:"What other work has reserved."`
	UnsettledPercent      *float64 `json:"unsettledPercent" range:"0 100" doc:"What is spent and not yet reported."`
}
