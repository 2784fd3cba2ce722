/**
 * Transaction Script and Unit of Work: which code starts and ends a transaction, and which code
 * handles its failure.
 */
@NullMarked
package course.unitofwork;

import org.jspecify.annotations.NullMarked;
