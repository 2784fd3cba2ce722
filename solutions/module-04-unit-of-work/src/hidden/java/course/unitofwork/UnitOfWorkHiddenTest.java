package course.unitofwork;

import static course.unitofwork.RegistrationKind.DIRTY;
import static course.unitofwork.RegistrationKind.NEW;
import static course.unitofwork.RegistrationKind.READ;
import static course.unitofwork.RegistrationKind.REMOVED;
import static course.unitofwork.SampleRows.createAda;
import static course.unitofwork.SampleRows.createAlan;
import static course.unitofwork.SampleRows.createEdna;
import static course.unitofwork.SampleRows.createGrace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;

@Exercise
class UnitOfWorkHiddenTest {
  private boolean isWriterFailing;

  @Check(step = 1, name = "the rules hold for longer sequences of registrations")
  void appliesRulesToLongerSequences(Database db) throws Exception {
    RegistrationKind.assertCommitLists(db.dataSource(), List.of(NEW, REMOVED, REMOVED));
    RegistrationKind.assertCommitLists(db.dataSource(), List.of(NEW, READ, REMOVED, READ));
    RegistrationKind.assertCommitLists(db.dataSource(), List.of(NEW, DIRTY, READ, DIRTY), NEW);
    RegistrationKind.assertCommitLists(db.dataSource(), List.of(READ, DIRTY, READ, DIRTY), DIRTY);
    RegistrationKind.assertCommitLists(
        db.dataSource(), List.of(READ, DIRTY, REMOVED, READ, REMOVED), REMOVED);
  }

  @Check(step = 1, name = "every sequence of up to five registrations follows the rules")
  void appliesRulesToEverySequence(Database db) throws Exception {
    for (List<RegistrationKind> sequence : createSequences(5)) {
      List<Changes> written = new ArrayList<>();
      assertFollowsRules(
          new UnitOfWork(db.dataSource(), written::add),
          written,
          new Person(175, "Mary Somerville"),
          sequence,
          false);
    }
  }

  @Check(step = 1, name = "a unit holds 1,200 objects until its commit, apart from any other unit")
  void holdsManyObjects(Database db) throws Exception {
    List<Changes> written = new ArrayList<>();
    UnitOfWork unit = new UnitOfWork(db.dataSource(), written::add);
    Map<RegistrationKind, List<DomainObject>> expected = new HashMap<>();
    for (int i = 0; i < 600; i++) {
      long id = i / 2 + ((long) (i % 2) << 32);
      RegistrationKind kind = List.of(NEW, DIRTY, REMOVED, READ).get(i / 150);
      for (DomainObject object :
          List.of(new Person(id, "Mary Somerville"), new Address(id, 1, "Home", "3 Orbit Way"))) {
        kind.apply(unit, object);
        expected.computeIfAbsent(kind, key -> new ArrayList<>()).add(object);
      }
    }
    UnitOfWork otherUnit = new UnitOfWork(db.dataSource(), changes -> {});
    otherUnit.registerDirty(createAda());
    otherUnit.commit();
    unit.commit();
    assertThat(written)
        .withFailMessage(
            "The writer was called %d times, and only one call is atomic.", written.size())
        .hasSize(1);
    expected.forEach(
        (kind, objects) -> {
          List<DomainObject> listed = kind.getList(written.getFirst());
          assertThat(listed.size() == objects.size() && new HashSet<>(listed).containsAll(objects))
              .withFailMessage(
                  "150 people and 150 addresses with the same ids were registered as %s, but that list has %d objects, or other ones.",
                  kind, listed.size())
              .isTrue();
        });
  }

  @Check(
      step = 2,
      name = "after a commit, a stored object can be registered as if for the first time")
  void appliesRulesAfterCommit(Database db) throws Exception {
    for (RegistrationKind committed : List.of(NEW, DIRTY, READ)) {
      for (RegistrationKind next : List.of(DIRTY, REMOVED, READ)) {
        List<Changes> written = new ArrayList<>();
        UnitOfWork unit = new UnitOfWork(db.dataSource(), written::add);
        Person person = createEdna();
        committed.apply(unit, person);
        unit.commit();
        written.clear();
        next.apply(unit, person);
        unit.commit();
        assertThat(RegistrationKind.findListsContaining(person, written))
            .as(
                "The lists of a person who was committed as %s, then registered as %s",
                committed, next)
            .containsExactly(next);
      }
    }
  }

  @Check(step = 2, name = "a failed commit between any two registrations changes nothing")
  void appliesRulesAcrossFailedCommits(Database db) throws Exception {
    for (List<RegistrationKind> sequence : createSequences(3)) {
      List<Changes> written = new ArrayList<>();
      UnitOfWork unit =
          new UnitOfWork(
              db.dataSource(),
              changes -> {
                if (isWriterFailing) {
                  throw new SQLException("The database is unavailable");
                }
                written.add(changes);
              });
      assertFollowsRules(unit, written, new Person(175, "Mary Somerville"), sequence, true);
      assertFollowsRules(
          unit, written, new Address(175, 131, "Summer", "Ashley Combe"), sequence, true);
    }
  }

  @Check(step = 2, name = "a finder that was obtained earlier reflects later registrations")
  void earlierFinderReflectsRegistrations(Database db) throws Exception {
    SampleRows.insertRows(db);
    UnitOfWork unit = new UnitOfWork(db.dataSource(), changes -> {});
    Finder finder = unit.find();
    Person mary = new Person(175, "Mary Somerville");
    Person ada = finder.person(131).orElseThrow();

    unit.registerNew(mary);
    unit.registerDirty(mary);
    unit.registerRead(mary);
    unit.registerDirty(ada);
    unit.registerRemoved(createGrace());
    unit.registerRead(createAlan());

    assertThat(finder.person(175))
        .as("The new person, who was also registered as dirty and read")
        .containsSame(mary);
    assertThat(unit.find().person(131))
        .as("The dirty person, whom the finder had loaded")
        .containsSame(ada);
    assertThat(finder.person(142)).as("The removed person").isEmpty();
  }

  private void assertFollowsRules(
      UnitOfWork unit,
      List<Changes> written,
      DomainObject object,
      List<RegistrationKind> sequence,
      boolean failsCommits)
      throws Exception {
    boolean isNew = sequence.getFirst() == NEW;
    Set<RegistrationKind> accepted = EnumSet.noneOf(RegistrationKind.class);
    if (failsCommits) {
      // A unit with nothing to write may skip the writer, and that commit would succeed.
      unit.registerDirty(createAda());
    }
    String history =
        "The object for "
            + object
            + " was registered as "
            + RegistrationKind.formatSequence(sequence)
            + (failsCommits ? ", with a failed commit after each call" : "");
    for (int i = 0; i < sequence.size(); i++) {
      RegistrationKind kind = sequence.get(i);
      Throwable thrown = catchThrowable(() -> kind.apply(unit, object));
      boolean isInvalid = (kind == NEW && !isNew) || (kind == DIRTY && accepted.contains(REMOVED));
      // The contract lets a second registerNew be either ignored or rejected.
      boolean isRepeatedNew = kind == NEW && isNew && i > 0;
      if (!isRepeatedNew
          && (isInvalid ? !(thrown instanceof IllegalStateException) : thrown != null)) {
        throw new AssertionError(
            "%s. Call %d is %s, but the script got %s."
                .formatted(
                    history,
                    i + 1,
                    isInvalid ? "invalid" : "valid",
                    ExceptionFormatter.formatException(thrown)));
      }
      if (isInvalid) {
        history += " (call %d was rejected, so it has no effect)".formatted(i + 1);
      } else {
        accepted.add(kind);
      }
      if (failsCommits) {
        isWriterFailing = true;
        catchThrowable(unit::commit);
        isWriterFailing = false;
      }
    }
    unit.commit();
    List<RegistrationKind> expected =
        isNew && accepted.contains(REMOVED)
            ? List.of()
            : Stream.of(NEW, REMOVED, DIRTY, READ).filter(accepted::contains).limit(1).toList();
    List<RegistrationKind> actual = RegistrationKind.findListsContaining(object, written);
    if (!actual.equals(expected)) {
      throw new AssertionError(
          "%s. The commit should %s, but it would %s."
              .formatted(
                  history,
                  RegistrationKind.describeEffects(expected),
                  RegistrationKind.describeEffects(actual)));
    }
  }

  /** Returns every sequence with a length from 1 to {@code maxLength}, shortest first. */
  private static List<List<RegistrationKind>> createSequences(int maxLength) {
    List<List<RegistrationKind>> sequences = new ArrayList<>(List.of(List.of()));
    for (int i = 0; sequences.get(i).size() < maxLength; i++) {
      for (RegistrationKind kind : RegistrationKind.values()) {
        sequences.add(Stream.concat(sequences.get(i).stream(), Stream.of(kind)).toList());
      }
    }
    return sequences.subList(1, sequences.size());
  }
}
