// Custom extractors, generic case classes, partial functions and functions as values.
object Even { def unapply(n: Int): Boolean = n % 2 == 0 }
object Email { def unapply(text: String): Option[(String, String)] = text.split("@") match { case Array(u, d) => Some((u, d)); case _ => None } }
val Limit = 3
val lower = 5
println(List[Any](2, 3, 5, 7, "a@b", "c", List(1, 2, 3), (1, 'x'), Some(None), -1.5).map {
  case n @ Even() => s"even $n"
  case Limit | `lower` => "constant"
  case Email(user, domain) => s"$user at $domain"
  case List(first, _*) => s"list from $first"
  case (n: Int, c: Char) => s"${c + n}"
  case Some(None) => "nested"
  case -1.5 => "negative"
  case _ => "other"
})
sealed trait Tree[+A]
case object Leaf extends Tree[Nothing]
case class Branch[A](left: Tree[A], value: A, right: Tree[A]) extends Tree[A]
def insert(tree: Tree[Int], x: Int): Tree[Int] = tree match {
  case Leaf => Branch(Leaf, x, Leaf)
  case b @ Branch(left, value, _) if x < value => b.copy(left = insert(left, x))
  case b: Branch[Int] => b.copy(right = insert(b.right, x))
}
println(List(2, 1, 3).foldLeft(Leaf: Tree[Int])(insert))
val half: PartialFunction[Int, Double] = { case Even() => 0.5 }
val rest: PartialFunction[Int, Double] = { case n => n }
println(half.isDefinedAt(1) + " " + List(1, 2).map(half orElse rest) + " " + half.lift(3))
case class Point(x: Int, y: Int)
println(List((1, 2)).map(Point.tupled) + " " + List(1).map(Some(_)) + " " + List(4).map(Option.apply))
def add(a: Int)(b: Int) = a + b
val addTwo = add(2) _
println((addTwo compose addTwo)(1) + " " + List(1, 2).map(Map(1 -> "a", 2 -> "b")) + " " + List(1, 2).filter(Set(2)))
println(for (Some(n) <- List(Some(1), None, Some(3)); (k, v) <- Map(n -> n * n)) yield k + v)
println(List(("a", 1), ("b", 2)).foldLeft((0, "")) { case ((sum, text), (k, v)) => (sum + v, text + k) })
type Scores = Map[String, Double]
val scores: Scores = Map("a" -> 1, "b" -> 2)
println(scores + " " + scores.getOrElse("z", 0))
val head :: tail = List(1, 2, 3)
val Point(px, py) = Point(head, tail.sum)
println(px + py)
val longs: List[Long] = List(1, 2)
println(longs.map(_ * Int.MaxValue) + " " + 0xFF + " " + 1_000 + " " + 1e3 + " " + '\u0041')
