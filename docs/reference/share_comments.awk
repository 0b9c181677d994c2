# Prepares a header for Doxygen, line for line. In gesso's headers, one comment serves a function and the overloads that
# directly follow it, and a setter's serves its getter. Doxygen needs a copy on each.
# A default constructor gives no comment to others, and a copy or move constructor takes none.

# The name of the function that a line declares, in lower case and without "set" or "get".
function subject(line, name) {
  if (!match(line, /[A-Za-z0-9_]+\(/)) return ""
  name = substr(line, RSTART, RLENGTH - 1)
  if (name ~ /^[gs]et[A-Z]/) name = substr(name, 4)
  return tolower(name)
}

{ match($0, /^ */); depth = RLENGTH }

NR == 1 { print $0 " /** @file */"; next }
/^namespace gesso \{/ { print "/** All of gesso. */ " $0; next }
/^ *\/\/\/ / {
  if (!reading) comment = ""
  comment = comment substr($0, depth + 4)
  reading = 1
  indent = depth
  print
  next
}
/^ *(template <|requires[ (])/ { print; next }
reading { reading = 0; owner = $0 ~ /^ *(constexpr )?[A-Z][A-Za-z0-9]*\(\)/ ? "" : subject($0); print; next }
/^$/ || /&&? other\)/ && /^ *[A-Z][A-Za-z0-9]*\(/ { owner = "" }
owner != "" && depth == indent && $0 !~ /^ *\}/ {
  if (subject($0) == owner && $0 !~ /\/\/\/</) $0 = "/**" comment " */" $0
  else owner = ""
}
{ print }
