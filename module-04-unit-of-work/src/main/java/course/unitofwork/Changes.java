package course.unitofwork;

import java.util.List;

/**
 * The changes that one {@link UnitOfWork} must store. An object occurs at most once, in at most one
 * list. The lists are unmodifiable, and their order is unspecified.
 *
 * @param newObjects the objects that have no row yet
 * @param dirtyObjects the objects whose rows must be updated
 * @param removedObjects the objects whose rows must be deleted
 * @param readObjects the unchanged objects that a decision was based on
 */
public record Changes(
    List<DomainObject> newObjects,
    List<DomainObject> dirtyObjects,
    List<DomainObject> removedObjects,
    List<DomainObject> readObjects) {
  public Changes {
    newObjects = List.copyOf(newObjects);
    dirtyObjects = List.copyOf(dirtyObjects);
    removedObjects = List.copyOf(removedObjects);
    readObjects = List.copyOf(readObjects);
  }
}
