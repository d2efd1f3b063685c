#include "tournament/stats/matrix.h"

#include <math.h>

void matrix_add_edge(double *matrix, size_t n, size_t i, size_t j, double weight) {
    matrix[i * n + i] += weight;
    matrix[j * n + j] += weight;
    matrix[i * n + j] -= weight;
    matrix[j * n + i] -= weight;
}

static double dot(const double *x, const double *y, size_t count) {
    double sum = 0;
    for (size_t k = 0; k < count; k++) {
        sum += x[k] * y[k];
    }
    return sum;
}

bool matrix_factor(double *matrix, size_t n) {
    for (size_t i = 0; i < n; i++) {
        double *row = &matrix[i * n];
        for (size_t j = 0; j < i; j++) {
            row[j] = (row[j] - dot(row, &matrix[j * n], j)) / matrix[j * n + j];
        }
        const double pivot = row[i] - dot(row, row, i);
        if (!(pivot > 0)) {
            return false;
        }
        row[i] = sqrt(pivot);
    }
    return true;
}

void matrix_solve(const double *factor, size_t n, double *vector) {
    for (size_t i = 0; i < n; i++) {
        vector[i] = (vector[i] - dot(&factor[i * n], vector, i)) / factor[i * n + i];
    }
    for (size_t i = n; i-- > 0;) {
        const double solved = vector[i] /= factor[i * n + i];
        for (size_t j = 0; j < i; j++) {
            vector[j] -= factor[i * n + j] * solved;
        }
    }
}

void matrix_transpose(double *matrix, size_t n) {
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < i; j++) {
            const double kept = matrix[i * n + j];
            matrix[i * n + j] = matrix[j * n + i];
            matrix[j * n + i] = kept;
        }
    }
}
