package lockstep.race.internal.application;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import lockstep.race.internal.classloading.ClassLoaderPool;
import lockstep.race.internal.classloading.FieldReader;
import lockstep.race.internal.classloading.IsolatingClassLoader;
import lockstep.race.internal.memory.LibraryModel;
import org.jspecify.annotations.Nullable;

/**
 * The state that an application's own objects had after its start: their fields, and the arrays and
 * containers that they reach. It also knows the library objects whose state it cannot save.
 */
final class StateSnapshot {
  /** {@code field} names the application's field through which the object was reached. */
  private record PendingObject(Object object, String field) {}

  // Frameworks and clients whose state does not change what a later schedule does, or is reset.
  private static final Pattern INFRASTRUCTURE_CLASS =
      Pattern.compile(
          """
          (?x)(org\\.springframework\\.(?!util\\.)|io\\.micrometer\\.|com\\.fasterxml\\.jackson\\.
            |tools\\.jackson\\.|org\\.hibernate\\.validator\\.|java\\.util\\.concurrent\\.locks\\.\\w+\\$
            |jdk\\.internal\\.net\\.http\\.|.*\\$MockitoMock\\$).*""");

  private final Set<Object> visitedObjects = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Object, String> unrestorableObjects = new IdentityHashMap<>();
  private final List<FieldCell> fieldCells = new ArrayList<>();
  private final List<ContainerCell> containerCells = new ArrayList<>();
  private final List<PersistenceUnitReset> persistenceUnits = new ArrayList<>();
  private final Deque<PendingObject> pendingObjects = new ArrayDeque<>();

  synchronized void addRoot(Object root) {
    pendingObjects.add(new PendingObject(root, "a " + root.getClass().getName()));
    visitPendingObjects();
  }

  synchronized void addStaticFields(Class<?> type) {
    saveFields(type, null);
    visitPendingObjects();
  }

  synchronized List<PersistenceUnitReset> getPersistenceUnits() {
    return List.copyOf(persistenceUnits);
  }

  /** Returns the field that holds {@code object} if its state was not saved, or else null. */
  synchronized @Nullable String findUnrestorableField(Object object) {
    return unrestorableObjects.get(object);
  }

  /** Returns whether all saved state is as it was. */
  synchronized boolean restore() {
    // Fields come first, because they determine the hash codes of keys.
    fieldCells.forEach(FieldCell::restore);
    containerCells.forEach(ContainerCell::restore);
    return containerCells.stream().allMatch(ContainerCell::isRestored);
  }

  private void visitPendingObjects() {
    for (PendingObject next = pendingObjects.poll(); next != null; next = pendingObjects.poll()) {
      if (!(next.object instanceof Number || next.object instanceof String)
          || next.object.getClass().getName().startsWith("java.util.")) {
        if (visitedObjects.add(next.object)) {
          visitObject(next.object, next.field);
        }
      }
    }
  }

  private void visitObject(Object object, String field) {
    Class<?> libraryClass = object.getClass();
    for (;
        ClassLoaderPool.isApplicationCode(libraryClass) && !libraryClass.isArray();
        libraryClass = libraryClass.getSuperclass()) {
      if (libraryClass.isHidden() || IsolatingClassLoader.isInstrumented(libraryClass)) {
        saveFields(libraryClass, object);
      }
    }
    SpringBeans.findSingletons(object)
        .forEach(bean -> addPendingObject(bean, "a bean of " + bean.getClass()));
    PersistenceUnitReset.of(object).ifPresent(persistenceUnits::add);
    // The collection of a framework may load its elements from the database.
    Optional<ContainerCell> container =
        libraryClass.isArray()
                || libraryClass.getName().matches("java\\.(util|lang)\\.(?!Object$).*")
            ? ContainerCell.of(object)
            : Optional.empty();
    if (container.isPresent()) {
      containerCells.add(container.get());
      container.get().savedContents().forEach(element -> addPendingObject(element, field));
    } else if (LibraryModel.isMutable(object)
        && !INFRASTRUCTURE_CLASS.matcher(libraryClass.getName()).matches()) {
      unrestorableObjects.put(object, field);
    }
  }

  /** Saves the static fields of {@code type} if {@code owner} is null. */
  private void saveFields(Class<?> type, @Nullable Object owner) {
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) == (owner == null)
          && !(owner == null && field.isSynthetic())) {
        Object value = FieldReader.read(field, owner);
        if (!Modifier.isFinal(field.getModifiers())) {
          fieldCells.add(new FieldCell(field, owner, value));
        }
        addPendingObject(value, type.getName() + "." + field.getName());
      }
    }
  }

  private void addPendingObject(@Nullable Object object, String field) {
    if (object != null) {
      pendingObjects.add(new PendingObject(object, field));
    }
  }
}
