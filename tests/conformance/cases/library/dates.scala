// Reading, printing and moving dates.
// compare: output
import java.time.{LocalDate, LocalDateTime}
import java.time.format.DateTimeFormatter
import java.time.temporal.ChronoUnit
val day = LocalDate.parse("2024-01-31")
println((day, day.plusMonths(1), day.minusDays(31), day.getDayOfWeek, day.getMonth, day.toEpochDay, day.hashCode, day.isLeapYear))
println((ChronoUnit.DAYS.between(LocalDate.of(1969, 3, 1), day), day.format(DateTimeFormatter.ofPattern("EEE d MMMM yy")), List(day, day.minusDays(1)).sortBy(_.toEpochDay)))
val moment = LocalDateTime.parse("02/Mar/2031:09:05:07", DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss"))
println((moment, moment.getHour, moment.plusHours(20).toLocalDate, moment.hashCode, scala.util.Try(LocalDate.parse("2024/01/31"))))
val compact = new java.text.SimpleDateFormat("yyyyMMdd")
println((compact.format(compact.parse("20231301")), compact.parse("19700102").getTime, scala.util.Try(compact.parse("soon"))))
