# A wrong solver of the hex walk: it takes the larger of two axial coordinates
# for the distance, which holds in only four of the six wedges.
function abs(v) { return v < 0 ? -v : v }
BEGIN { RS = "," }
{
	q += ($0 ~ "e") - ($0 ~ "w")
	r += ($1 == "s" || $1 == "sw") - ($1 == "n" || $1 == "ne")
	distance = abs(q) > abs(r) ? abs(q) : abs(r)
	if (distance > furthest) furthest = distance
}
END { print distance, furthest }
