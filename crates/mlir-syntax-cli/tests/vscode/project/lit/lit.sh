# Stands in for lit, and fails as FileCheck does.
touch ran
echo "$1:3:11: error: CHECK: expected string not found in input"
exit 1
