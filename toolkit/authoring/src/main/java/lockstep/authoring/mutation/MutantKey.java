package lockstep.authoring.mutation;

/**
 * Identifies a mutant within an exercise. It contains no position, so it stays valid when other
 * code is edited.
 *
 * @param member the class and the method or field, such as {@code SeatBooking.book}
 * @param change describes the change; a repeated description in one member gets a number
 */
public record MutantKey(String member, String change) {
  @Override
  public String toString() {
    return member + ": " + change;
  }
}
