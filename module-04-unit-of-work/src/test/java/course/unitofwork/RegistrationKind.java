package course.unitofwork;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.sql.DataSource;

/** The four ways to register an object with a {@link UnitOfWork}. */
enum RegistrationKind {
  NEW,
  DIRTY,
  REMOVED,
  READ;

  /**
   * Applies {@code registrations} to one person, and asserts that the commit has her in exactly
   * {@code expectedLists}.
   */
  static void assertCommitLists(
      DataSource dataSource,
      List<RegistrationKind> registrations,
      RegistrationKind... expectedLists)
      throws SQLException, LostUpdateException {
    List<Changes> written = new ArrayList<>();
    UnitOfWork unit = new UnitOfWork(dataSource, written::add);
    Person person =
        registrations.getFirst() == NEW
            ? new Person(175, "Mary Somerville")
            : SampleRows.createAda();
    applyAll(unit, person, registrations);
    unit.commit();

    List<RegistrationKind> actualLists = findListsContaining(person, written);
    assertThat(actualLists)
        .withFailMessage(
            "A person was registered as %s. The commit should %s, but it would %s.%s",
            formatSequence(registrations),
            describeEffects(List.of(expectedLists)),
            describeEffects(actualLists),
            conflictsWithItself(actualLists)
                ? " The first statement makes the version check of the second fail, so the user is"
                    + " told of a conflict that no other user caused."
                : "")
        .containsExactly(expectedLists);
  }

  /** Applies valid {@code registrations}. If one throws, the failure names the whole sequence. */
  static void applyAll(UnitOfWork unit, DomainObject object, List<RegistrationKind> registrations) {
    for (int i = 0; i < registrations.size(); i++) {
      try {
        registrations.get(i).apply(unit, object);
      } catch (RuntimeException e) {
        throw new AssertionError(
            "A person was registered as %s. That is valid, but the last call threw %s."
                .formatted(
                    formatSequence(registrations.subList(0, i + 1)),
                    ExceptionFormatter.formatException(e)),
            e);
      }
    }
  }

  static String formatSequence(List<RegistrationKind> registrations) {
    return String.join(", then ", registrations.stream().map(String::valueOf).toList());
  }

  private static boolean conflictsWithItself(List<RegistrationKind> lists) {
    return lists.stream().filter(kind -> kind == DIRTY || kind == REMOVED).count() > 1;
  }

  /** Returns the kind of each list that contains {@code object}, once for each occurrence. */
  static List<RegistrationKind> findListsContaining(DomainObject object, List<Changes> written) {
    List<RegistrationKind> lists = new ArrayList<>();
    for (Changes changes : written) {
      for (RegistrationKind kind : values()) {
        kind.getList(changes).stream().filter(object::equals).forEach(each -> lists.add(kind));
      }
    }
    return lists;
  }

  static String describeEffects(List<RegistrationKind> lists) {
    if (lists.isEmpty()) {
      return "run no statement for it";
    }
    List<String> effects = lists.stream().distinct().map(RegistrationKind::describeEffect).toList();
    return String.join(" and ", effects) + (effects.size() < lists.size() ? " more than once" : "");
  }

  void apply(UnitOfWork unit, DomainObject object) {
    switch (this) {
      case NEW -> unit.registerNew(object);
      case DIRTY -> unit.registerDirty(object);
      case REMOVED -> unit.registerRemoved(object);
      case READ -> unit.registerRead(object);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  List<DomainObject> getList(Changes changes) {
    return switch (this) {
      case NEW -> changes.newObjects();
      case DIRTY -> changes.dirtyObjects();
      case REMOVED -> changes.removedObjects();
      case READ -> changes.readObjects();
    };
  }

  private String describeEffect() {
    return switch (this) {
      case NEW -> "insert the row";
      case DIRTY -> "update the row";
      case REMOVED -> "delete the row";
      case READ -> "check the row's version";
    };
  }
}
