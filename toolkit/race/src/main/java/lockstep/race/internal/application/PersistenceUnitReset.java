package lockstep.race.internal.application;

import static lockstep.race.internal.application.OptionalMethods.call;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import lockstep.race.internal.memory.LibraryModel;

/**
 * Makes an {@code EntityManagerFactory} forget the previous schedule's database: its shared cache
 * and, for Hibernate and EclipseLink, the blocks of ids that it took from sequences.
 */
record PersistenceUnitReset(
    Optional<Object> cache, Optional<Object> sequencing, List<FieldCell> idBlocks) {
  private static final String FACTORY_TYPE = "jakarta.persistence.EntityManagerFactory";

  /** Returns empty if {@code object} is not an entity manager factory. */
  static Optional<PersistenceUnitReset> of(Object object) {
    if (!LibraryModel.getTypeNames(object.getClass()).contains(FACTORY_TYPE)) {
      return Optional.empty();
    }
    List<FieldCell> idBlocks = new ArrayList<>();
    for (Object persister : findHibernatePersisters(object)) {
      call(persister, "getGenerator")
          .flatMap(generator -> call(generator, "getOptimizer"))
          .ifPresent(optimizer -> addIdBlocks(optimizer, idBlocks));
    }
    Optional<Object> sequencing =
        call(object, "getDatabaseSession")
            .flatMap(session -> call(session, "getSequencingControl"));
    return Optional.of(new PersistenceUnitReset(call(object, "getCache"), sequencing, idBlocks));
  }

  void run() {
    cache.ifPresent(present -> call(present, "evictAll"));
    cache.ifPresent(present -> call(present, "evictAllRegions"));
    sequencing.ifPresent(present -> call(present, "initializePreallocated"));
    idBlocks.forEach(FieldCell::restore);
  }

  private static List<Object> findHibernatePersisters(Object factory) {
    List<Object> persisters = new ArrayList<>();
    Consumer<Object> collector = persisters::add;
    call(factory, "getMetamodel")
        .ifPresent(
            metamodel ->
                call(
                    call(metamodel, "getMappingMetamodel").orElse(metamodel),
                    "forEachEntityDescriptor",
                    collector));
    return persisters;
  }

  // An optimizer without this state reads the sequence again.
  private static void addIdBlocks(Object optimizer, List<FieldCell> idBlocks) {
    for (Field field : optimizer.getClass().getDeclaredFields()) {
      if (List.of("noTenantState", "tenantSpecificState").contains(field.getName())) {
        field.setAccessible(true);
        idBlocks.add(new FieldCell(field, optimizer, null));
      }
    }
  }
}
