#!/usr/bin/env bash
# start_sshd.sh FOLDER PORT [dropbear]: becomes an OpenSSH server, or Dropbear with BusyBox, on
# loopback. FOLDER/config lets a client reach it as "board", and FOLDER/home is its account's home.
set -euo pipefail
folder=$1 port=$2
cd "$folder"
mkdir -p home
for key in host_key user_key; do
  if [[ ! -f $key ]]; then ssh-keygen -q -t ed25519 -N '' -f "$key"; fi
done
echo "board $(<host_key.pub)" >known_hosts

cat >sshd_config <<TEXT
ListenAddress 127.0.0.1:$port
HostKey "$folder/host_key"
AuthorizedKeysFile "$folder/user_key.pub"
PidFile none
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
PermitOpen 127.0.0.1:$port
StrictModes no
SetEnv "HOME=$folder/home"
TEXT
# The tests disturb the board through its .bashrc, which no other login shell reads.
if [[ $(getent passwd "$EUID") != */bash ]]; then
  # shellcheck disable=SC2016
  echo 'ForceCommand exec bash -c "$SSH_ORIGINAL_COMMAND"' >>sshd_config
fi

cat >config <<TEXT
Host behind
  ProxyJump board
Host *
  HostName 127.0.0.1
  Port $port
  HostKeyAlias board
  IdentityFile "$folder/user_key"
  IdentityAgent none
  UserKnownHostsFile "$folder/known_hosts"
  GlobalKnownHostsFile /dev/null
  KexAlgorithms curve25519-sha256
TEXT

if [[ ${3:-} == dropbear ]]; then
  mkdir -p bin home/.ssh
  if [[ ! -f dropbear_key ]]; then
    /usr/bin/dropbearconvert openssh dropbear host_key dropbear_key 2>/dev/null
    /usr/bin/busybox --install -s bin
  fi
  cp user_key.pub home/.ssh/authorized_keys
  chmod -R go-w home
  # Dropbear takes the home, and so the keys, from the user database alone.
  echo "$(id -un):x:$EUID:$(id -g)::$folder/home:/bin/sh" >passwd
  echo "$(id -gn):x:$(id -g):" >group
  export LD_PRELOAD=libnss_wrapper.so NSS_WRAPPER_PASSWD=$folder/passwd NSS_WRAPPER_GROUP=$folder/group
  exec /usr/sbin/dropbear -F -E -s -P /dev/null -p "127.0.0.1:$port" -r "$folder/dropbear_key" \
    -c "PATH='$folder/bin'; exec sh -c '. ~/.bashrc; eval \"\$SSH_ORIGINAL_COMMAND\"'"
fi

# As root it wants this empty folder, which a system without a running service lacks.
if ((EUID == 0)); then mkdir -p /run/sshd; fi
exec /usr/sbin/sshd -D -e -f "$folder/sshd_config"
