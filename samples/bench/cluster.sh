# Starts a Slurm cluster of one node, runs nightly.sbatch on it, and merges the shards.
# It has no authentication, so `./dev cluster` runs it in a network namespace that nothing else
# can reach.
set -euo pipefail

if [[ $(ip -o link | grep -cv 'state DOWN') != 0 ]]; then
  echo "Run this through ./dev cluster." >&2
  exit 1
fi
ip link set lo up
# Slurm resolves no name on a machine whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

home=$(mktemp -d)
trap 'kill $(jobs -p); wait; rm -rf "$home"' EXIT
mkdir "$home"/{state,spool,results}
cp -R samples/Samples.tst samples/bench/nightly.sbatch "$home"
cd "$home"
export SLURM_CONF=$home/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=dacapo
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MailProg=/bin/true
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
NodeName=node NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=all Nodes=node Default=YES
END
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D -N node >slurmd.log 2>&1 &
timeout 60 bash -c 'until [[ $(sinfo -h -o %t 2>/dev/null) == idle ]]; do sleep 1; done' ||
  { tail slurm*.log && exit 1; }

timeout 300 sbatch --wait nightly.sbatch || true
tail -n 1 results/slurm-*.log
mkodt --merge results -o results -xml -html
