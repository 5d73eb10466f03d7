# Deals the times of each benchmark in turn to "rounds" samples, and prints their means.
# Any other line, such as a header or a failure, is printed once.

$1 ~ /^Benchmark/ && $4 == "ns/op" {
	if (!($1 in dealt)) names[++benchmarks] = $1
	sample = $1 SUBSEP (dealt[$1]++ % rounds)
	slices[sample]++
	calls[sample] += $2
	time[sample] += $3
	next
}

!printed[$0]++

END {
	for (b = 1; b <= benchmarks; b++)
		for (round = 0; (sample = names[b] SUBSEP round) in slices; round++)
			printf "%s %.0f %.3f ns/op\n", names[b], calls[sample], time[sample] / slices[sample]
}
