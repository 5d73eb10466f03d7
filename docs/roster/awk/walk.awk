# Solves the hex walk. A move along a diagonal goes one column aside and one
# half row up or down; a straight one goes two half rows.
function abs(v) { return v < 0 ? -v : v }
BEGIN { RS = "," }
{
	x += ($0 ~ "e") - ($0 ~ "w")
	y += (($0 ~ "n") - ($0 ~ "s")) * ($0 ~ "[ew]" ? 1 : 2)
	distance = abs(x) + (abs(y) > abs(x) ? (abs(y) - abs(x)) / 2 : 0)
	if (distance > furthest) furthest = distance
}
END { print "Part 1:", distance; print "Part 2:", furthest }
