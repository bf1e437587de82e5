#!/bin/sh
# Installs the real harnesses and gateways that the integration tests run.
#
#   conformance/integration/install.sh DIR
#   SIGNALBOX_TEST_TOOLS=DIR go test -tags integration ./conformance/integration
#
# It needs npm and micromamba, and changes nothing outside DIR and their caches.
# The harnesses and claude-code-router go to DIR/node_modules, and LiteLLM to
# DIR/litellm. A second run with the same versions does nothing.
set -eu

[ $# -eq 1 ] || { echo "usage: $0 DIR" >&2; exit 2; }
mkdir -p "$1"
dir=$(cd "$1" && pwd)

node_packages="@openai/codex@0.177.4 @google/gemini-cli@0.72.0 opencode-ai@1.19.5 @musistudio/claude-code-router@2.0.0"
conda_packages="litellm=1.82.6 python=3.12 fastapi uvicorn uvloop pyyaml orjson apscheduler backoff cryptography pyjwt python-multipart websockets rich email-validator boto3"

# installed STAMP PACKAGES says whether an earlier run installed exactly these.
installed() { [ -f "$dir/$1" ] && [ "$(cat "$dir/$1")" = "$2" ]; }

if ! installed node.installed "$node_packages"; then
	# shellcheck disable=SC2086 # The list is split into words on purpose.
	npm install --prefix "$dir" --ignore-scripts --save-exact --no-audit --no-fund $node_packages
	echo "$node_packages" >"$dir/node.installed"
fi

if ! installed litellm.installed "$conda_packages"; then
	rm -rf "$dir/litellm"
	# shellcheck disable=SC2086
	micromamba create --yes --quiet --prefix "$dir/litellm" --override-channels --channel conda-forge $conda_packages
	echo "$conda_packages" >"$dir/litellm.installed"
fi
