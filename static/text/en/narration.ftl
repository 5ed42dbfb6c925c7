step-rdd-named = Line { $line } names RDD { $rdd } **{ $name }**.
