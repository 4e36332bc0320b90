#!/usr/bin/env bash
# try_installed.sh PREFIX: does what a new user would, with only the installation under PREFIX.
set -euo pipefail
export PATH=$1/bin:$PATH
data=$1/share/motevp
unset MOTEVP_DATA
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache
cd "$scratch"
set -x

# refused PATTERN COMMAND...: the command must fail, and say so.
refused() {
  if "${@:2}" >said.txt 2>&1; then exit 1; fi
  grep "$1" said.txt
}

motevp verify "$data/scenarios/quickstart.yaml" --set until=1h --out out
test -s out/report.html

cp -r "$data/scenarios/examples/own-core" core
echo "// edited" >>core/xtea.sv
motevp verify core/own-core.yaml
sed -i 's/0x497df3d0/0x497df3d1/' core/firmware.c
refused 'exit_code' motevp verify core/own-core.yaml
echo garbage >>core/firmware.c
refused 'core/firmware.c:.*error' motevp verify core/own-core.yaml
test -s "$1/include/motevp/plugin.h"
test -s "$data/scenario.schema.json"

motevp init project
motevp verify project/node.yaml --set until=30s
sed -i 's/"reading 0000/"changed 0000/' project/main.c
make -C project
motevp run project/node.yaml --set until=30s --out project/out >/dev/null
# 1.2 V of 3.3 V, in 12 bits.
grep -qx 'changed 1489' project/out/node.log
if motevp init project; then exit 1; fi
grep -q changed project/main.c

motevp init --core node
motevp verify node/node.yaml
echo garbage >>node/my_core.c
refused 'my_core.c:.*error' motevp verify node/node.yaml

motevp init --examples .
cmp scenarios/quickstart.yaml "$data/scenarios/quickstart.yaml"
echo "# mine" >>scenarios/quickstart.yaml
refused 'already there' motevp init --examples .
grep -q mine scenarios/quickstart.yaml
refused 'neither --core' motevp init --examples --core other

# A changed copy of sensor-node gets the original's services.
cp -r "$data/sw" .
sed -i 's/payload\[i\] = 0;/payload[i] = 0x5a;/' sw/apps/sensor_node/main.c
make -s -j2 -f sw/apps/sensor_node/Makefile
motevp run "$data/scenarios/quickstart.yaml" --set until=30s --out copy --set nodes.sensor.firmware=my-node.stm32f407.elf \
  --set nodes.sensor.app=sensor-node --set nodes.sensor.params.payload=20B >/dev/null
grep -q 'verified 0 .*5a5a$' copy/base_station.log

# shellcheck source=/dev/null
source "$1/share/bash-completion/completions/motevp"
completed() {
  COMP_WORDS=(motevp "$@") COMP_CWORD=$#
  _motevp motevp
  echo "${COMPREPLY[*]}"
}
test "$(completed sw)" = sweep
test "$(completed sweep --se)" = "--seeds --set"
test "$(completed list parts cr2)" = cr2032
