version: 1
title: Mutexes
description: >-
  Orders the pipes of one core by turns at a lock. A pipe that locks waits until the pipe before it
  has finished all that it was given before it unlocked.
header: basic_api/kernel_common.h

forms:
  mutex_turn:
    chips: [950]
    params:
      pipe: {type: pipe_t, doc: The pipe that takes or frees the mutex.}
      id: {type: uint8, range: [0, 27], doc: Which mutex.}
    template: [pipe]
    args: [id]
  mutex_id_taken:
    chips: [950]
    model: mutex::alloc_id()
    returns: {type: uint8, python: int32, range: [0, 27]}
  mutex_id_released:
    chips: [950]
    model: mutex::release_id(id)
    params:
      id: {type: uint8, range: [0, 27], doc: What `alloc_mutex_id` gave.}
    args: [id]

functions:
  Lock:
    description: Holds a pipe until the mutex is free, and takes it.
    python: mutex_lock
    scope: Mutex
    form: mutex_turn
    model: mutex::lock
    constraints:
      - The same pipe unlocks the mutex before any locks it again.
      - Two turns of one pipe are not ordered. That takes a `pipe_barrier`.
  Unlock:
    description: Frees a mutex once the pipe has finished all that it was given.
    python: mutex_unlock
    scope: Mutex
    form: mutex_turn
    model: mutex::unlock
  AllocMutexID:
    description: Takes the id of a mutex, which stays taken until `release_mutex_id`.
    form: mutex_id_taken
  ReleaseMutexID:
    description: Gives back an id from `alloc_mutex_id`.
    form: mutex_id_released
