package lockstep.race.internal.application;

import java.lang.constant.Constable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedCollection;
import java.util.SequencedMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The saved contents of an array or of a container of the JDK.
 *
 * @param writer replaces the contents
 * @param isOrdered false if refilling the container can change the order of its elements
 */
record ContainerCell(
    Supplier<List<?>> reader, Consumer<List<?>> writer, List<?> savedContents, boolean isOrdered) {
  /** Returns empty if {@code object} is not a known container. */
  @SuppressWarnings("unchecked") // A container gets back only what it held.
  static Optional<ContainerCell> of(Object object) {
    return Optional.ofNullable(
        switch (object) {
          case Map<?, ?> map -> ofMap((Map<Object, Object>) map);
          case Collection<?> collection -> ofCollection((Collection<Object>) collection);
          case AtomicInteger number -> ofValue(number::get, number::set);
          case AtomicLong number -> ofValue(number::get, number::set);
          case AtomicBoolean flag -> ofValue(flag::get, flag::set);
          case AtomicReference<?> reference ->
              ofValue(reference::get, ((AtomicReference<Object>) reference)::set);
          case LongAdder adder -> ofValue(adder::sum, sum -> adder.add(sum - adder.sum()));
          case StringBuilder text ->
              ofValue(text::toString, saved -> text.replace(0, text.length(), saved));
          // These cannot be written, so a change makes the restore fail.
          case Optional<?> optional -> ofValue(() -> optional.orElse(null), unused -> {});
          case ReentrantLock lock -> ofValue(lock::isLocked, unused -> {});
          case ReentrantReadWriteLock lock ->
              ofValue(() -> lock.isWriteLocked() || lock.getReadLockCount() > 0, unused -> {});
          case Semaphore semaphore -> ofValue(semaphore::availablePermits, unused -> {});
          default -> object.getClass().isArray() ? ofArray(object) : null;
        });
  }

  /** Writes the saved contents back if they have changed. */
  void restore() {
    try {
      if (!isSameSequence(reader.get(), savedContents)) {
        writer.accept(savedContents);
      }
    } catch (UnsupportedOperationException readOnlyView) {
      // Restoring the collection behind the view restores the view; isRestored verifies that.
    }
  }

  boolean isRestored() {
    List<?> contents = reader.get();
    return isSameSequence(contents, savedContents)
        || (!isOrdered
            && contents.size() == savedContents.size()
            && new HashSet<>(contents).containsAll(savedContents));
  }

  private static ContainerCell create(
      Supplier<List<?>> reader, Consumer<List<?>> writer, boolean isOrdered) {
    return new ContainerCell(reader, writer, reader.get(), isOrdered);
  }

  @SuppressWarnings("unchecked") // The only element came from the reader.
  private static <T extends @Nullable Object> ContainerCell ofValue(
      Supplier<T> reader, Consumer<T> writer) {
    return create(
        () -> Collections.singletonList(reader.get()),
        saved -> writer.accept((T) saved.getFirst()),
        /* isOrdered= */ true);
  }

  private static ContainerCell ofCollection(Collection<Object> collection) {
    return create(
        () -> new ArrayList<>(collection),
        saved -> {
          collection.clear();
          collection.addAll(saved);
        },
        collection instanceof SequencedCollection);
  }

  /** Keys and values alternate in the saved list. */
  private static ContainerCell ofMap(Map<Object, Object> map) {
    return create(
        () ->
            map.entrySet().stream()
                .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                .toList(),
        saved -> {
          map.clear();
          for (int index = 0; index < saved.size(); index += 2) {
            map.put(saved.get(index), saved.get(index + 1));
          }
        },
        map instanceof SequencedMap);
  }

  private static ContainerCell ofArray(Object array) {
    int length = Array.getLength(array);
    return create(
        () -> IntStream.range(0, length).mapToObj(index -> Array.get(array, index)).toList(),
        saved ->
            IntStream.range(0, length).forEach(index -> Array.set(array, index, saved.get(index))),
        /* isOrdered= */ true);
  }

  // An entity can be equal to another one, so only values are compared with equals.
  @SuppressWarnings("ReferenceEquality")
  private static boolean isSameSequence(List<?> first, List<?> second) {
    return first.size() == second.size()
        && IntStream.range(0, first.size())
            .allMatch(
                index -> {
                  Object element = first.get(index);
                  return element == second.get(index)
                      || (element instanceof Constable && element.equals(second.get(index)));
                });
  }
}
