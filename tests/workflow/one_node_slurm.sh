#!/usr/bin/env bash
# one_node_slurm.sh FOLDER COMMAND...: run COMMAND beside a one-node Slurm that keeps its state in
# FOLDER. Start it under `unshare --net --mount --uts --pid --fork --kill-child --mount-proc`: the
# daemons then see only loopback, touch none of the machine's files, and end when this script does.
set -euo pipefail
[[ $$ == 1 ]] || { echo "$0 must run in its own namespaces" >&2; exit 1; }
state=$1
shift

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Without a second address, the resolver offers Slurm no IPv4.
for private in /etc/slurm /etc/munge /run /var/lib/munge /var/log/munge; do
    mount -t tmpfs -o mode=755 tmpfs "$private"
done
mkdir -p /run/munge "$state"/{controller,node}

cat > /etc/slurm/slurm.conf <<CONF
ClusterName=pokerlab
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldLogFile=$state/controller.log
SlurmdLogFile=$state/node.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3 RealMemory=8000
PartitionName=main Nodes=localhost Default=YES State=UP
CONF

mungekey --create
munged --force
slurmctld
slurmd
for _ in {1..60}; do
    [[ $(sinfo --noheader --format=%t) == idle ]] && break
    sleep 0.5
done

"$@"
