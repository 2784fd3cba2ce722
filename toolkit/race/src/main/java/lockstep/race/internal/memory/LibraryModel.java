package lockstep.race.internal.memory;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.sql.Statement;
import java.time.Clock;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import lockstep.race.internal.classloading.AccessSite;
import lockstep.race.internal.classloading.ClassLoaderPool;
import org.apache.commons.dbutils.AbstractQueryRunner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * What a call does to the library objects that it receives. A library is not instrumented, so each
 * call counts as a write unless the type or the method is known to be harmless.
 */
public final class LibraryModel {
  /** How instances of a class are treated. */
  enum ObjectCategory {
    /** Immutable, confined to a thread, or instrumented itself. */
    STATELESS,
    /** Hands out connections. It is shared state only if its pool is ever exhausted. */
    CONNECTION_PROVIDER,
    MUTABLE
  }

  private static final Pattern STATELESS_CLASS =
      Pattern.compile(
          String.join(
              "|",
              "java\\.lang\\.(Object|Record|Enum|String|Class|Boolean|Character|Byte|Short|Integer|Long|Float|Double|Thread|\\w*ThreadLocal.*|StackWalker|StackTraceElement)",
              "java\\.(math|time|nio\\.charset|lang\\.reflect|lang\\.invoke|util\\.logging)\\..*",
              "java\\.util\\.(Optional\\w*|UUID|Locale|KeyValueHolder|regex\\.Pattern|concurrent\\.ThreadLocalRandom)",
              "java\\.util\\.(ImmutableCollections\\$(List|Set|Map)(\\d+|N)|Collections\\$(Empty|Singleton)(List|Set|Map))",
              "java\\.net\\.URI|java\\.security\\.SecureRandom|sun\\.(nio\\.cs|util\\.logging)\\..*",
              "(org\\.slf4j|ch\\.qos\\.logback|org\\.apache\\.logging|org\\.apache\\.commons\\.dbutils)\\..*",
              "jakarta\\.servlet\\.(http\\.Http|Generic)(Servlet|Filter)",
              "lockstep\\.race\\.(?!jdbc\\.ConnectionSource).*|lockstep\\.support\\.page\\.Templates"));
  private static final Pattern SQL_EXECUTOR_CLASS =
      Pattern.compile(
          "org\\.springframework\\.jdbc\\.core\\..*(Template|JdbcClient)|org\\.jdbi\\.v3\\.core\\.Jdbi");
  // Thread-safe entry points to the database, which keep each transaction's state in its thread.
  private static final Set<String> CONNECTION_PROVIDER_TYPES =
      splitNames(
          """
          javax.sql.DataSource jakarta.persistence.EntityManagerFactory
          org.springframework.data.repository.Repository
          org.springframework.transaction.TransactionManager
          org.springframework.transaction.support.TransactionOperations
          org.springframework.test.web.servlet.MockMvc
          org.apache.ibatis.session.SqlSessionFactory org.mybatis.spring.SqlSessionTemplate
          org.jooq.DSLContext
          """);
  private static final Set<String> IMMUTABLE_TYPES =
      splitNames("org.jooq.Field org.jooq.Table org.jooq.Name");
  private static final Pattern THREAD_BOUND_HANDLER =
      Pattern.compile("org\\.springframework\\..*\\$SharedEntityManagerInvocationHandler");
  private static final Set<String> ENTITY_MANAGER_TYPES =
      splitNames(
          "jakarta.persistence.EntityManager org.springframework.data.repository.Repository");
  private static final Pattern DRIVER_CLASS =
      Pattern.compile(
          "org/(postgresql/(PG|jdbc/Pg|core/Base)|h2/jdbc/Jdbc|mariadb/jdbc/)(Connection|\\w*Statement)|org/postgresql/(copy|largeobject|fastpath)/.*");
  private static final Pattern SQL_METHOD =
      Pattern.compile(
          "java/sql/\\w*Statement\\.execute\\w*|org/(apache/commons/dbutils/QueryRunner|springframework/jdbc/core/JdbcTemplate)\\.(query\\w*|update|insert|execute)");
  private static final Set<String> READ_METHODS =
      splitNames(
          """
          get getOrDefault contains containsAll containsKey containsValue size isEmpty length charAt
          indexOf lastIndexOf substring toString equals hashCode compareTo clone iterator listIterator
          stream spliterator forEach keySet values entrySet subList reversed toArray peek peekFirst
          peekLast getFirst getLast first last firstKey lastKey getKey getValue hasNext intValue
          longValue doubleValue sum availablePermits getCount isLocked isHeldByCurrentThread isDone
          readLock writeLock newCondition getTime getMessage getCause getSQLState getErrorCode
          """);
  private static final Set<String> CLOCK_READ_METHODS = splitNames("instant millis getZone");
  private static final Set<String> CURSOR_WRITE_METHODS = splitNames("remove set add setValue");
  private static final Set<String> ARGUMENT_READING_METHODS =
      splitNames(
          """
          <init> putAll containsAll removeAll retainAll copyOf copyOfRange join asList stream of
          toString equals hashCode format formatted valueOf append now max min frequency
          unmodifiableList unmodifiableSet unmodifiableMap unmodifiableCollection
          """);
  private static final Set<String> CONDITIONAL_WRITE_METHODS =
      splitNames("compareAndSet tryAcquire add offer remove poll putIfAbsent");

  private static final ClassValue<Set<String>> TYPE_NAMES =
      new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
          Set<String> names = new HashSet<>(Set.of(type.getName()));
          Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
              .forEach(supertype -> names.addAll(get(supertype)));
          return names;
        }
      };
  private static final ClassValue<ObjectCategory> CATEGORIES =
      new ClassValue<>() {
        @Override
        protected ObjectCategory computeValue(Class<?> type) {
          return computeCategory(type);
        }
      };

  private LibraryModel() {}

  @SuppressWarnings({"ReferenceEquality", "SystemOut"})
  static ObjectCategory getCategory(Object object) {
    if (object instanceof AbstractQueryRunner runner) {
      return runner.getDataSource() == null
          ? ObjectCategory.STATELESS
          : ObjectCategory.CONNECTION_PROVIDER;
    }
    if (Proxy.isProxyClass(object.getClass())
        && THREAD_BOUND_HANDLER
            .matcher(Proxy.getInvocationHandler(object).getClass().getName())
            .matches()) {
      return ObjectCategory.CONNECTION_PROVIDER;
    }
    return object == System.out || object == System.err
        ? ObjectCategory.STATELESS
        : CATEGORIES.get(object.getClass());
  }

  /** Returns whether a call on the library object can change state that actors share. */
  public static boolean isMutable(Object object) {
    return getCategory(object) == ObjectCategory.MUTABLE;
  }

  /** Returns the names of the class and all of its supertypes. */
  public static Set<String> getTypeNames(Class<?> type) {
    return TYPE_NAMES.get(type);
  }

  /**
   * Returns whether the call goes to an unwrapped object of a driver, such as PostgreSQL's COPY.
   */
  public static boolean isDriverCall(AccessSite site) {
    return site.owner().startsWith("org/") && DRIVER_CLASS.matcher(site.owner()).matches();
  }

  /** A persistence API assigns the fields of the entities that it receives. */
  static boolean managesEntities(@Nullable Object receiver) {
    return receiver != null
        && !Collections.disjoint(ENTITY_MANAGER_TYPES, getTypeNames(receiver.getClass()));
  }

  public static boolean writesReceiver(AccessSite site, Object receiver) {
    String method = site.member();
    if (receiver instanceof Clock) {
      return !CLOCK_READ_METHODS.contains(method);
    }
    // In access order, a lookup reorders the entries.
    if (receiver instanceof LinkedHashMap && method.startsWith("get")) {
      return true;
    }
    boolean followsJdkConventions =
        receiver.getClass().getClassLoader() == null
            || receiver instanceof Collection
            || receiver instanceof Map
            || receiver instanceof Throwable;
    return !method.equals("getClass") && !(followsJdkConventions && READ_METHODS.contains(method));
  }

  /** Returns whether a call on a view, such as a key set or an iterator, changes what it shows. */
  static boolean writesThroughView(AccessSite site, Object view) {
    boolean isCursor =
        view instanceof Iterator
            || view instanceof Spliterator
            || view instanceof BaseStream
            || view instanceof Enumeration;
    return isCursor ? CURSOR_WRITE_METHODS.contains(site.member()) : writesReceiver(site, view);
  }

  static boolean writesArgument(AccessSite site, int index) {
    if (!site.owner().startsWith("java/") || isReflective(site)) {
      return !site.member().startsWith("assertThat");
    }
    return switch (site.member()) {
      case "arraycopy" -> index > 0;
      case "addAll" -> site.owner().equals("java/util/Collections") && index == 0;
      default ->
          !ARGUMENT_READING_METHODS.contains(site.member())
              && !Type.getArgumentTypes(site.descriptor())[index].equals(
                  Type.getType(Object.class));
    };
  }

  /** Returns whether the call can access the fields of an application object that it receives. */
  static boolean isReflective(AccessSite site) {
    String owner = site.owner();
    return owner.equals("java/lang/reflect/Field")
        || owner.equals("java/lang/reflect/Array")
        || owner.equals("java/lang/invoke/VarHandle")
        || owner.endsWith("FieldUpdater");
  }

  /** The JDK implements views, iterators, streams and the parts of a lock as nested classes. */
  static boolean isView(Object object) {
    String name = object.getClass().getName();
    return name.startsWith("java.util.")
        && name.indexOf('$') > 0
        && !name.startsWith("java.util.ImmutableCollections$");
  }

  /** Returns whether the call's result shows that it changed nothing. */
  public static boolean isFailedAttempt(AccessSite site, @Nullable Object result) {
    return switch (site.member()) {
      case "poll" -> result == null;
      case "putIfAbsent" -> result != null;
      default -> site.descriptor().endsWith(")Z") && Boolean.FALSE.equals(result);
    };
  }

  public static boolean isConditionalWrite(AccessSite site) {
    return site.owner().startsWith("java/util/")
        && CONDITIONAL_WRITE_METHODS.contains(site.member());
  }

  /** Returns whether the call depends on time or changes state that is not tracked as an object. */
  public static boolean hasUntrackedEffect(AccessSite site, @Nullable Object receiver) {
    return switch (site.member()) {
      case "nanoTime", "currentTimeMillis", "now" -> site.descriptor().startsWith("()");
      case "instant", "millis" -> receiver != null && receiver.getClass().getClassLoader() == null;
      case "set", "remove" -> receiver instanceof ThreadLocal;
      case "addBatch" -> true;
      default -> false;
    };
  }

  /** Returns whether a call that returns normally must have executed SQL. */
  public static boolean executesSql(AccessSite site, @Nullable Object receiver) {
    // A proxy or a mock may return a result without a database.
    boolean isRealExecutor =
        receiver instanceof Statement
            ? !Proxy.isProxyClass(receiver.getClass())
                && !receiver.getClass().getName().contains("Mock")
            : site.owner().startsWith("org/");
    return isRealExecutor && SQL_METHOD.matcher(site.owner() + "." + site.member()).matches();
  }

  private static ObjectCategory computeCategory(Class<?> type) {
    if (type.isArray()) {
      return ObjectCategory.MUTABLE;
    }
    if (Proxy.isProxyClass(type)) {
      return isConnectionProvider(type)
          ? ObjectCategory.CONNECTION_PROVIDER
          : ObjectCategory.MUTABLE;
    }
    if (ClassLoaderPool.isApplicationCode(type)) {
      return CATEGORIES.get(type.getSuperclass());
    }
    if (Enum.class.isAssignableFrom(type)
        || type.isHidden()
        || !Collections.disjoint(IMMUTABLE_TYPES, getTypeNames(type))
        || STATELESS_CLASS.matcher(type.getName()).matches()) {
      return ObjectCategory.STATELESS;
    }
    if (isConnectionProvider(type) || SQL_EXECUTOR_CLASS.matcher(type.getName()).matches()) {
      return ObjectCategory.CONNECTION_PROVIDER;
    }
    return hasOnlyConstantFields(type) ? ObjectCategory.STATELESS : ObjectCategory.MUTABLE;
  }

  private static boolean isConnectionProvider(Class<?> type) {
    return !Collections.disjoint(CONNECTION_PROVIDER_TYPES, getTypeNames(type));
  }

  private static boolean hasOnlyConstantFields(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        boolean isConstant =
            Modifier.isFinal(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType().equals(String.class));
        if (!isConstant && !Modifier.isStatic(field.getModifiers())) {
          return false;
        }
      }
    }
    return true;
  }

  private static Set<String> splitNames(String names) {
    return Set.of(names.split("\\s+"));
  }
}
